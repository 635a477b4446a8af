import { describe, expect, test } from 'vitest';
import { valueAt } from '../../server/src/model/value';
import { evaluated, go, shown } from './support';

const run = (body: string, declarations = '', others = {}) =>
  evaluated({ 'main.go': go(body, declarations), ...others });
const pool = (fields: string, name = '"a"') =>
  `ocean.NewKubernetesNodePool(ctx, ${name}, &ocean.KubernetesNodePoolArgs{${fields}})`;

describe('naming the class', () => {
  const NATIVE = 'github.com/pulumi/pulumi-azure-native-sdk/containerservice';
  test.each([
    [`"${NATIVE}/v3"`, 'containerservice.NewAgentPool', 'azure-native:containerservice:AgentPool', '3.x'],
    [`"${NATIVE}/v2/v20230101"`, 'v20230101.NewAgentPool', 'azure-native:containerservice/v20230101:AgentPool', '2.x'],
    [`. "${NATIVE}"`, 'NewAgentPool', 'azure-native:containerservice:AgentPool', '1.x'],
    [
      `k "github.com/pulumi/pulumi-gcp/sdk/v9/go/gcp/container"`,
      'k.NewNodePool',
      'gcp:container/nodePool:NodePool',
      '9.x',
    ],
    [`"github.com/pulumi/pulumi-eks/sdk/v3/go/eks"`, 'eks.NewNodeGroup', undefined, undefined],
    [`"github.com/pulumi/pulumi-aws/sdk/v7/go/aws/eks"`, 'eks.GetNodeGroup', undefined, undefined],
  ])('%s', async (path, constructor, type, range) => {
    const { resources } = await evaluated({
      'main.go': `package main\nimport ${path}\nfunc main() { ${constructor}(ctx, "a", nil) }\n`,
    });
    expect([resources[0]?.type, resources[0]?.providerRange]).toEqual([type, range]);
  });
});

describe('values', () => {
  const TYPES = `
type Base struct{ Zone string }
type Spec struct {
	Base
	Size  string \`json:"vmSize" yaml:"vmSize"\`
	Count int
	Max   *int
}
func (s Spec) doubled() int { s.Count *= 2; return s.Count }
func (s *Spec) grow() { s.Count++ }
func split(n int) (half, rest int) { half = n / 2; rest = n % 2; return }
func sum(numbers ...int) (total int) { for _, n := range numbers { total += n }; return total }
func ptr[T any](v T) *T { return &v }
func load() (int, error) { if outside.Bad() { return 0, fmt.Errorf("bad") }; return 4, nil }
const ( small = iota + 1; large; )
var early = late + 1
var late = 2
type Tier int
func (Tier) String() string { return "gold" }`;

  test.each<[string, unknown]>([
    ['x := pulumi.IntPtr(int(float64(7) / 2 * 2) + 7/2 - -1)', 11],
    ['x := pulumi.String(fmt.Sprintf("%s-%02d-%v%%", strings.ToUpper("a"), 3, true))', 'A-03-true%'],
    ['x := pulumi.ToStringArray(append([]string{"a"}, strings.Split("b,c", ",")...))', ['a', 'b', 'c']],
    ['x := pulumi.StringMap{"Team_name": pulumi.String(`a`)}', { Team_name: 'a' }],
    ['x := ocean.DropletSlugDropletS4VCPU8GB', 's-4vcpu-8gb'],
    ['x := []int{small, large, early}', [1, 2, 3]],
    ['var s Spec; x := []any{s.Size, s.Count, s.Zone, s.Max == nil}', ['', 0, '', true]],
    ['a := Spec{Count: 1}; b := a; b.Count = 2; p := &a; p.Count += 10; x := []int{a.Count, b.Count}', [11, 2]],
    ['s := Spec{Count: 1}; s.grow(); x := []int{s.doubled(), s.Count}', [4, 2]],
    ['s := Spec{}; s.Zone = "z"; x := s.Base.Zone', 'z'],
    ['all := []Spec{{Count: 1}}; for _, s := range all { s.Count = 5 }; all[0].Count++; x := all[0].Count', 2],
    ['all := map[string]*Spec{"a": {Max: ptr(3)}}; x := pulumi.IntPtrFromPtr(all["a"].Max)', 3],
    ['n := 1; p := &n; *p = 2; x := n', 2],
    ['a, b := split(7); a, b = b, a; x := []int{a, b, sum(split(7)), sum()}', [1, 3, 4, 0]],
    ['m := map[string]int{"a": 1}; _, ok := m["b"]; delete(m, "a"); x := []any{ok, m["a"], len(m)}', [false, 0, 0]],
    ['x := 0; for i := 0; i < 9; i++ { if i == 1 { continue }; if i > 3 { break }; x += i }; for range 2 { x++ }', 7],
    ['x := ""; switch n := 2; n { case 1, 2: x += "a"; fallthrough; case 3: x += "b"; default: x = "" }', 'ab'],
    [
      'x := make([]string, 0); for k := range map[string]int{"b": 1, "a": 2} { x = append(x, k) }; sort.Strings(x)',
      ['a', 'b'],
    ],
    [
      'x := pulumi.String("a").ToStringOutput().ApplyT(func(s string) (string, error) { return s + "b", nil }).(pulumi.StringOutput)',
      'ab',
    ],
    ['x := pulumi.Sprintf("%s-%d", pulumi.String("a"), 1)', 'a-1'],
    [
      'var s Spec; json.Unmarshal([]byte(`{"vmSize": "c-2", "count": 2, "zone": "z"}`), &s); x := []any{s.Size, s.Count, s.Zone}',
      ['c-2', 2, 'z'],
    ],
    ['x, err := load(); if err != nil { return err }', 4],
    ['x, err := load(); if err != nil { x = 1 }', '?'],
    ['x := 1; if outside.Flag() { x = 2 }', '?'],
    ['const t Tier = 1; x := []string{fmt.Sprintf("%d", t), fmt.Sprintf("%v", t)}', ['1', 'gold']],
    ['x := 1; outside.Fill(&x)', '?'],
    ['s := Spec{Count: 1}; outside.Use(s); fmt.Println(&s); x := s.Count', 1],
    ['s := Spec{Count: 1}; outside.Fill(&s); x := s.Count', '?'],
    ['x := 1; for range outside.List() { x++ }', '?'],
    ['x := pulumi.ToSecret(pulumi.String("hunter2")).(pulumi.StringOutput)', '***'],
  ])('%s', async (body, expected) => {
    const { args } = await run(`${body}\n${pool('X: x')}`, TYPES);
    expect(Object.values(args[0]!)).toEqual([expected]);
  });

  test('fields get the schema names, nil is absent, and a wrapper is always present', async () => {
    const { args } = await run(`var tags pulumi.StringArray
      args := ocean.KubernetesNodePoolArgs{ClusterId: pulumi.String(os.Getenv("ID")), Tags: tags}
      if outside.Flag() { args.MaxNodes = pulumi.Int(3) }
      args.Taints = append(ocean.KubernetesNodePoolTaintArray{}, &ocean.KubernetesNodePoolTaintArgs{Key: pulumi.String("k")})
      ocean.NewKubernetesNodePool(ctx, "a", &args)`);
    expect(args).toEqual([{ clusterId: '?', 'maxNodes?': 3, taints: [{ key: 'k' }] }]);
  });
});

describe('programs', () => {
  test('returning an error makes nothing conditional', async () => {
    const { names } = await run(`if _, err := outside.Do(); err != nil { return fmt.Errorf("do: %w", err) }
      ${pool('')}
      if outside.Flag() { return nil }
      ${pool('', '"b"')}`);
    expect(names).toEqual(['a', 'b (conditional)']);
  });

  test('a function that nobody calls is evaluated', async () => {
    const { names, args } = await run(
      '',
      `func Add(ctx *pulumi.Context, n int) { ${pool('NodeCount: pulumi.Int(n)')} }`,
    );
    expect([names, args]).toEqual([['a (conditional)'], [{ nodeCount: '?' }]]);
  });

  test('follows the packages of the module, components and embedded files', async () => {
    const { args } = await evaluated({
      'main.go': `package main
        import ("shop/internal/pools"; "github.com/pulumi/pulumi/sdk/v3/go/pulumi";)
        func main() { pulumi.Run(func(ctx *pulumi.Context) error { _, err := workers.New(ctx, count); return err }) }\n`,
      'count.go': 'package main\nconst count = 3\n',
      'go.mod': 'module shop\n',
      'internal/pools/size.txt': 'c-2',
      'internal/pools/pools.go': `package workers
        import (ocean "github.com/pulumi/pulumi-digitalocean/sdk/v4/go/digitalocean"; "github.com/pulumi/pulumi/sdk/v3/go/pulumi";)
        //go:embed size.txt
        var size string
        type Workers struct{ pulumi.ResourceState }
        func New(ctx *pulumi.Context, n int, opts ...pulumi.ResourceOption) (*Workers, error) {
          self := &Workers{}
          if err := ctx.RegisterComponentResource("shop:k8s:Workers", "w", self, opts...); err != nil { return nil, err }
          _, err := ${pool('Size: pulumi.String(size), NodeCount: pulumi.Int(n)')}
          return self, err
        }\n`,
    });
    expect(args).toEqual([{ size: 'c-2', nodeCount: 3 }]);
  });

  test('decodes a YAML file into structs', async () => {
    const { resources, textAt } = await run(
      `data, _ := os.ReadFile("pools.yaml")
      var pools []struct{ Size string }
      yaml.Unmarshal(data, &pools)
      for _, p := range pools { ${pool('Size: pulumi.String(p.Size)')} }`,
      '',
      { 'pools.yaml': '- size: c-2\n' },
    );
    expect(textAt(valueAt(resources[0]!.args, ['size'])!.origin)).toBe('c-2');
  });

  test('keeps provenance, Outputs and options', async () => {
    const { resources, textAt } = await run(`c, _ := ocean.NewKubernetesCluster(ctx, "c", nil)
      ocean.NewKubernetesNodePool(ctx, "a", &ocean.KubernetesNodePoolArgs{ClusterId: c.ID().ToStringOutput(), Size: pulumi.String("c-2")},
        pulumi.Protect(true), pulumi.IgnoreChanges([]string{"nodeCount"}))`);
    const { args, options } = resources[1]!;
    const size = valueAt(args, ['size'])!;
    expect([size.span, size.origin].map(textAt)).toEqual(['pulumi.String("c-2")', '"c-2"']);
    expect([textAt(args.origin).slice(0, 6), args.computed, size.computed]).toEqual(['ocean.', false, undefined]);
    expect(valueAt(args, ['clusterId'])).toMatchObject({ output: { resource: resources[0], attribute: 'id' } });
    expect(shown(options)).toEqual({ protect: true, ignoreChanges: ['nodeCount'] });
  });

  test.each(['NodeC', 'NodeCount:', 'NodeCount: pulumi.Int(1)'])(
    'a half-typed %s leaves the struct open',
    async (line) => {
      const fields = `\nSize: pulumi.String("c-2"),\n${line}\nMinNodes: pulumi.Int(1),\n`;
      const { args } = await run(`${pool(fields)}\n${pool('Size: pulumi.String("c-4")')}`);
      expect(args).toMatchObject([{ '...': '?' }, { size: 'c-4' }]);
    },
  );

  test('an endless loop ends with a warning', async () => {
    expect(await run(`${pool('')}\nfor {}`)).toMatchObject({ names: ['a'], problems: ['warning input/too-complex'] });
  });
});

import { describe, expect, test } from 'vitest';
import { evaluated, go } from './support';

const DECLARATIONS = `
type Env string
const ( Dev Env = "dev"; Prod Env = "prod"; )
func (e Env) IsProd() bool { return e == Prod }
type Tier int
const ( Small Tier = iota; Medium; Large; )
func (t Tier) String() string { return [...]string{"small", "medium", "large"}[t] }
func (t Tier) Nodes() int { return 1 << int(t) }
var sizes = [...]string{Small: "c-2", Large: "c-8"}
type Spec struct {
	Name   string            \`json:"name"\`
	Count  int               \`json:"count,omitempty"\`
	Max    *int              \`json:"max"\`
	Tier   Tier              \`json:"tier"\`
	Labels map[string]string \`json:"labels"\`
}
type Specs []Spec
func (all Specs) Total() (n int) { for _, s := range all { n += s.Count }; return }
func (all *Specs) Add(n int) { *all = append(*all, Spec{Count: n}) }
type Sizer interface{ Size() string }
func (s Spec) Size() string { return sizes[s.Tier] }
type Option func(*Spec)
func WithCount(n int) Option { return func(s *Spec) { s.Count = n } }
func NewSpec(options ...Option) *Spec { s := &Spec{Count: 1}; for _, o := range options { o(s) }; return s }
func (s *Spec) Named(name string) *Spec { s.Name = name; return s }
func orDefault[T comparable](v, fallback T) T { var zero T; if v == zero { return fallback }; return v }
func Map[T, U any](in []T, f func(T) U) []U { out := make([]U, len(in)); for i, v := range in { out[i] = f(v) }; return out }
func intOr(cfg *config.Config, key string, fallback int) int { if v, err := cfg.TryInt(key); err == nil { return v }; return fallback }
func (s Spec) validate() error { if s.Count < 0 { return errors.New("negative") }; return nil }
func load(cfg *config.Config) (Specs, error) {
	var all Specs
	if err := cfg.TryObject("pools", &all); err != nil { return nil, fmt.Errorf("pools: %w", err) }
	for i := range all { if err := all[i].validate(); err != nil { return nil, err } }
	return all, nil
}`;

const PROJECT = {
  'Pulumi.yaml': 'name: shop\nruntime: go\n',
  'Pulumi.prod.yaml': `config:
  shop:word: many
  shop:count: "4"
  shop:pools: [{ name: web, count: 2, max: 5, tier: 2, labels: { team: a } }, { name: jobs }]
  shop:byName: { web: { count: 2 }, jobs: { count: 3 } }
`,
};

async function valueOf(body: string, others = {}) {
  const program = go(
    `cfg := config.New(ctx, "")\n${body}\nocean.NewKubernetesNodePool(ctx, "a", &ocean.KubernetesNodePoolArgs{X: x})`,
    DECLARATIONS,
  );
  const { args } = await evaluated({ 'main.go': program, ...PROJECT, ...others }, 'prod');
  return Object.values(args.at(-1)!)[0];
}

function check(rows: [string, unknown][]) {
  test.each(rows)('%s', async (body, expected) => expect(await valueOf(body)).toEqual(expected));
}

describe('config', () =>
  check([
    ['x := []int{intOr(cfg, "count", 1), intOr(cfg, "other", 1)}', [4, 1]],
    [
      'x, err := cfg.TryInt("other"); if errors.Is(err, config.ErrMissingVar) { x = 3 } else if err != nil { return err }',
      3,
    ],
    ['x := []any{cmp.Or(cfg.Get("size"), "c-2"), cmp.Or(cfg.GetInt("count"), 1)}', ['c-2', 4]],
    ['x := []any{orDefault(cfg.Get("size"), "c-2"), orDefault(cfg.GetInt("count"), 1)}', ['c-2', 4]],
    [
      'all, err := load(cfg); if err != nil { return err }; x := []any{all.Total(), *all[0].Max, all[0].Size()}',
      [2, 5, 'c-8'],
    ],
    [
      'all, _ := load(cfg); x := []any{all[0].Labels["team"], all[1].Labels["team"], all[1].Max == nil}',
      ['a', '', true],
    ],
    ['var m map[string]Spec; cfg.RequireObject("byName", &m); x := m["jobs"].Count', 3],
    ['var m map[string]Spec; _ = cfg.GetObject("other", &m); x := m["jobs"].Count', 0],
    ['s := Spec{Count: 7}; if err := cfg.GetObject("other", &s); err != nil { return err }; x := s.Count', 7],
    [
      'var m map[string]any; cfg.RequireObject("byName", &m); x := int(m["web"].(map[string]interface{})["count"].(float64))',
      2,
    ],
    [
      'var all []map[string]any; cfg.RequireObject("pools", &all); n, ok := all[0]["count"].(float64); _, has := all[1]["count"].(float64); x := []any{n, ok, has}',
      [2, true, false],
    ],
    ['var v any = "a"; x := 0; switch t := v.(type) { case bool: x = 5; case string: x = len(t) }', 1],
    ['x, ok := ctx.GetConfig("shop:count"); if !ok { x = "1" }', '4'],
  ]));

describe('types', () =>
  check([
    ['x := []any{Env(ctx.Stack()).IsProd(), Dev.IsProd(), Large.Nodes(), (Small + 1).Nodes()}', [true, false, 4, 2]],
    ['x := fmt.Sprintf("%s-%v-%d-%s", Large, Medium, Large, Prod)', 'large-medium-2-prod'],
    ['x := 0; for t := range map[Tier]bool{Large: true} { x = t.Nodes() }', 4],
    ['x := 0; for t := Small; t <= Large; t++ { x += t.Nodes() }', 7],
    ['t := Small; t = 2; x := t.String()', 'large'],
    ['var all Specs; all = append(all, Spec{Count: 2}); x := all.Total()', 2],
    ['var s Sizer = Spec{Tier: Large}; x := []any{s.Size(), sizes[Medium], len(sizes)}', ['c-8', '', 3]],
    ['a := [2]int{1}; b := a; b[0] = 5; var c [1]string; x := []any{a[0], a[1], b[0], c[0]}', [1, 0, 5, '']],
    ['s := NewSpec(WithCount(3)).Named("a"); x := []any{s.Name, s.Count}', ['a', 3]],
    [
      'var all Specs; all.Add(1); p := &all; p.Add(2); w := struct{ S Specs }{}; w.S.Add(4); x := all.Total() + w.S.Total()',
      7,
    ],
    ['x := []any{cfg.GetInt("word"), cfg.GetBool("word")}', [0, false]],
    ['var s struct{ Size ocean.DropletSlug }; x := s.Size == ""', true],
    ['x := Map([]int{1, 2}, func(n int) int { return n * 2 })', [2, 4]],
    ['type P struct{ A int }; x := []bool{P{} == P{}, P{1} == P{}}', [true, false]],
    ["x := fmt.Sprintf(\"%c%s\", 'a'+1, string(rune('a'+2)))", 'bc'],
    ['x := []int{6 & 3, 6 | 1, int(math.Pow(2, 3))}', [2, 7, 8]],
  ]));

describe('the standard library', () =>
  check([
    [
      'all := []Spec{{Name: "b"}, {Name: "a"}}; sort.Slice(all, func(i, j int) bool { return all[i].Name < all[j].Name }); x := all[0].Name',
      'a',
    ],
    ['x := []int{3, 1, 2}; slices.SortFunc(x, func(a, b int) int { return cmp.Compare(b, a) })', [3, 2, 1]],
    ['x := slices.Concat([]int{3, 10}, []int{2}); sort.Ints(x); slices.Reverse(x)', [10, 3, 2]],
    [
      'l := []int{4, 6}; x := []any{slices.Index(l, 6), slices.Max(l), slices.ContainsFunc(l, func(n int) bool { return n > 5 })}',
      [1, 6, true],
    ],
    ['x := slices.Sorted(maps.Values(map[string]int{"a": 2, "b": 1}))', [1, 2]],
    ['x := ""; for _, k := range slices.Sorted(maps.Keys(map[string]int{"b": 2, "a": 1})) { x += k }', 'ab'],
    ['x := make([]string, 2); copy(x, []string{"a", "b", "c"})', ['a', 'b']],
    [
      'k, v, ok := strings.Cut("a=b=c", "="); x := []any{k, v, ok, strings.SplitN("a=b=c", "=", 2)}',
      ['a', 'b=c', true, ['a', 'b=c']],
    ],
    [
      'x := strings.Trim("-a-", "-") + strings.Repeat("b", 2) + strings.Replace("cc", "c", "d", 1) + strings.TrimRight("e0", "0")',
      'abbdce',
    ],
    ['x := strings.NewReplacer("_", "-", ".", "").Replace("a_b.c")', 'a-bc'],
    ['var b strings.Builder; b.WriteString("a"); b.WriteString("b"); x := b.String()', 'ab'],
    [
      'n, _ := strconv.ParseInt("12", 10, 64); f, _ := strconv.ParseFloat("0.5", 64); x := []any{strconv.FormatInt(n, 10), f}',
      ['12', 0.5],
    ],
    ['x := fmt.Sprintf("%[1]s-%[1]s %q %x", "a", "b", 255) + fmt.Sprint("p", 1, 2)', 'a-a "b" ffp1 2'],
    ['x := base64.StdEncoding.EncodeToString([]byte("hi"))', 'aGk='],
  ]));

describe('inputs', () =>
  check([
    [
      'a := &ocean.KubernetesNodePoolArgs{Labels: pulumi.StringMap{}}; a.Labels.(pulumi.StringMap)["a"] = pulumi.String("b"); x := a.Labels',
      { a: 'b' },
    ],
    [
      'x := pulumi.All(pulumi.String("a"), pulumi.Int(2)).ApplyT(func(v []interface{}) string { return fmt.Sprintf("%s%d", v[0].(string), v[1].(int)) }).(pulumi.StringOutput)',
      'a2',
    ],
    ['x := pulumi.ToStringArray([]string{"a", "b"}).ToStringArrayOutput().Index(pulumi.Int(1))', 'b'],
    ['x := pulumi.StringMap{"a": pulumi.String("b")}.ToStringMapOutput().MapIndex(pulumi.String("a"))', 'b'],
    ['x := pulumi.StringPtr("a").ToStringPtrOutput().ApplyT(func(s *string) string { return *s + "b" })', 'ab'],
    [
      'x := pulumi.StringMap{}; for k, v := range map[string]string{"a": "b"} { x[k] = pulumi.String(v) }; ctx.Log.Info(fmt.Sprint(x), nil); ctx.Export("x", x)',
      { a: 'b' },
    ],
  ]));

describe('slices that share an array', () =>
  check([
    ['x := []int{1, 2}; b := x[:1]; b[0] = 5', ['?', 2]],
    ['x := []int{1, 2}; _ = append(x[:1], 5)', [1, '?']],
    ['a := make([]int, 0, 4); x := append(a, 1); _ = append(a, 2)', ['?']],
    ['a := []int{1}; x := append(a, 2); b := append(a, 3); b[0] = 5', [1, 2]],
    [
      'a := []Spec{{Count: 1}}; b := append([]Spec{}, a...); b[0].Count = 5; c := slices.Clone(a); c[0].Count = 6; x := a[0].Count',
      1,
    ],
    ['x := []int{1, 2, 3}; x = append(x[:1], x[2:]...)', [1, 3]],
    ['all := []int{1, 2, 3}; x := all[:0]; for _, n := range all { if n > 1 { x = append(x, n) } }', [2, 3]],
  ]));

describe('the order of a map', () => {
  const KEYS = 'var keys []string; for k := range map[string]int{"b": 1, "a": 2} { keys = append(keys, k) }';
  check([
    [`${KEYS}; x := []any{keys[0], strings.Join(keys, ""), len(keys)}`, ['?', '?', 2]],
    [`${KEYS}; x := 0; for i, k := range keys { if k == "a" { x = i } }`, '?'],
    [`${KEYS}; x := pulumi.ToStringArray(keys)`, ['b', 'a']],
    [`${KEYS}; sort.Slice(keys, func(i, j int) bool { return keys[i] < keys[j] }); x := keys[0]`, 'a'],
  ]);
});

test.each([
  ['1.21', [2, 2]],
  ['1.22.0', [1, 0]],
])('a loop variable is shared or not, as go %s has it', async (version, expected) => {
  const body = `var p []*int; for _, n := range []int{1, 2} { p = append(p, &n) }
    var f []func() int; for i := 0; i < 2; i++ { f = append(f, func() int { return i }) }
    x := []int{*p[0], f[0]()}`;
  expect(await valueOf(body, { 'go.mod': `module shop\n\ngo ${version}\n` })).toEqual(expected);
});

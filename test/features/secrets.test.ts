import { describe, expect, it } from 'vitest';
import { leaksIn, outputsOf } from '../support/properties/outputs';
import { go, manifest, pool, program, python, typescript } from '../support/properties/plantings';
import { alarms, fixed, preview, type Tree } from '../support';

const CURSORS = /(?<=hun)ter|word|sku_?tier/gi;
const HIDDEN = { $secret: true };
const argsOf = async (tree: Tree, stack?: string) => (await preview(tree, stack))[0]!.args;
const stack = (lines: string) => ({ 'Pulumi.prod.yaml': `config:\n${lines}\n` });
const gke = (lines: string) => ({ 'gke.pool.yaml': `type: gcp:container:Cluster\nname: gke\nproperties:\n${lines}\n` });

async function shown(tree: Tree, base?: Tree) {
  const outputs = await outputsOf(tree, CURSORS, base);
  expect(leaksIn(outputs, 'hunter2')).toEqual([]);
  return outputs;
}

describe('text that does not parse is reported, and not quoted', () => {
  it.each<[string, Tree]>([
    ['below fn::secret', pool('location:\n  fn::secret:\n    "hunter2')],
    ['a Kubernetes Secret', manifest('', '---\napiVersion: v1\nkind: Secret\nstringData:\n  login: "hunter2')],
    ['a stack file', { ...program(''), ...stack('  shop:login: "hunter2') }],
    ['curly quotes, which have a fix', pool('location: “hunter2”')],
    ['a flow map', pool('servicePrincipal: { clientId: a clientSecret: hunter2 }')],
    ['JSON', { 'a.pool.json': '{ "type": "digitalocean:KubernetesNodePool",\n"login": hunter2 }' }],
    ['an anchor without its &', pool('skuTier: word hunter2\nservicePrincipal:\n  clientSecret: *word')],
    ['an anchor whose use is cut off', pool('skuTier: &word hunter2\na: "\nservicePrincipal:\n  clientSecret: *word')],
  ])('%s', async (_, tree) => expect((await shown(tree)).text).toContain('input/syntax'));
});

describe('text in the place of a block with a secret is reported, and not shown', () => {
  it.each<[string, Tree]>([
    ['a pool file', pool('servicePrincipal: id:hunter2')],
    ['a reference to a Secret', manifest('servicePrincipal: { clientId: a, clientSecretSecretRef: hunter2 }')],
  ])('%s', async (_, tree) => expect((await shown(tree)).text).toContain('must be a map, but is text'));
});

describe('a secret under a wrong key is hidden, and the key is reported', () => {
  it.each<[string, Tree]>([
    ['a misspelt key', pool('servicePrincipal:\n  clientSecrt: hunter2')],
    ['a block scalar', pool('servicePrincipal:\n  clientSecrt: |\n    hunter2')],
    ['another name', pool('servicePrincipal:\n  pwd: hunter2')],
    ['a misspelt parent', pool('servicePrinciple:\n  clientSecret: hunter2')],
    ["Python's spelling in YAML", pool('service_principal:\n  client_secret: hunter2')],
    ["another provider's parent", pool('servicePrincipalProfile:\n  secret: hunter2')],
    ['no parent', pool('adminPassword: hunter2')],
    ['a key that has swallowed its value', pool('servicePrincipal: { clientSecret:hunter2 clientId: a }')],
    ['a manifest', manifest('servicePrincipal:\n  clientSecret: hunter2')],
    ['TypeScript', typescript('service_principal: { client_secret: "hunter2" }')],
    ['Python', python('service_principle={"clientSecrt": "hunter2"}')],
    ['Go', go('AdminPasword: pulumi.String("hunter2")')],
  ])('%s', async (_, tree) => expect((await shown(tree)).text).toContain('schema/unknown-field'));
});

describe('a secret is hidden in the preview', () => {
  const principal = 'servicePrincipal: { clientId: a, clientSecret: "${word}" }';
  it.each<[string, Tree]>([
    ["GKE's client key", gke('  masterAuth:\n    clientKey: hunter2')],
    ['the password of a proxy', pool('httpProxyConfig: { httpProxy: "http://me:hunter2@proxy:3128/" }')],
    ['a misspelt fn::secret', pool('tags: { a: { fn:secret: hunter2 } }')],
    ['a line that a block scalar has swallowed', pool('location: |\n  westeurope\n  clientSecret: hunter2')],
    ['an alias of fn::secret', pool('location: { fn::secret: &word hunter2 }\nskuTier: *word')],
    ['an alias in a manifest', manifest('servicePrincipal: { secret: &word hunter2 }\nskuTier: *word')],
    [
      'a variable',
      program(`skuTier: { fn::join: [a, [x, "\${word}"]] }\n${principal}`, 'variables:\n  word: hunter2\n'),
    ],
    ['most of a secret', program(`skuTier: \${part}\n${principal}`, 'variables:\n  part: hunter2\n  word: ${part}!\n')],
    [
      'what an output marks',
      program('skuTier: ${word}', 'variables: { word: hunter2 }\noutputs:\n  a:\n    fn::secret: ${word}\n'),
    ],
    ['a misspelt flag', program('skuTier: ${word}', 'config:\n  word: { default: hunter2, secrt: true }\n')],
    [
      'an alias in a stack file',
      {
        ...program('skuTier: ${b}', 'config:\n  a: { secret: true }\n'),
        ...stack('  shop:a: &a hunter2\n  shop:b: *a'),
      },
    ],
    [
      'a constant, marked later',
      typescript('skuTier: word.toUpperCase(), location: pulumi.secret(word)', 'const word = "hunter2";'),
    ],
    [
      'the fallback of a variable',
      typescript('skuTier: process.env.PASSWORD ?? "hunter2", location: pulumi.secret(1)'),
    ],
    ['a misspelt pulumi.secret', typescript('skuTier: pulumi.secrt("hunter2"), location: pulumi.secret(1)')],
    ['a lost bracket', go('SkuTier: pulumi.ToSecret("hunter2".(pulumi.StringOutput)')],
    [
      'a constant in broken code',
      python(
        'sku_tier=word,\nservice-principal={"client_secret": word},\nlocation=pulumi.Output.secret(1)',
        'word = "hunter2"',
      ),
    ],
  ])('%s', async (_, tree) => expect((await shown(tree)).preview).toContain('$secret'));
});

it('a change shows the secret of neither side', async () => {
  const aliased = pool('name: old\nnodeResourceGroup: &word hunter2\nservicePrincipal: { clientSecrt: *word }');
  const plain = pool('name: new\nnodeResourceGroup: nodes');
  expect((await shown(plain, aliased)).text).toContain('change/replaces-cluster');
  expect((await shown(aliased, plain)).text).toContain('change/replaces-cluster');
  await shown(pool('nodeResourceGroup: { fn::secret: hunter2 }'), pool('nodeResourceGroup: hunter2'));
});

describe('ordinary values stay in view', () => {
  it('the same text, written a second time', async () => {
    const tree = pool('skuTier: Cheap\nlocation: { fn::secret: Cheap }');
    expect(await argsOf(tree)).toMatchObject({ skuTier: 'Cheap', location: HIDDEN });
    expect(await alarms(tree)).toContain('error schema/invalid-value');
  });

  it('names that only have to do with secrets', async () => {
    const args = {
      tags: { token: 'a', secret: 'b', note: 'vault/clientSecret/1' },
      keyVaultSecretsProvder: { secretRotationInterval: '2m' },
      servicePrinciple: { clientId: 'app' },
      secretName: 'c',
    };
    const lines = Object.entries(args).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
    expect(await argsOf(pool(lines.join('\n')))).toMatchObject(args);
  });

  it('the other keys of a config object', async () => {
    const tree = {
      'Pulumi.yaml': 'name: shop\nruntime: nodejs\n',
      ...typescript(
        'location: app.region, skuTier: app.login, servicePrincipal: { clientSecret: app.login }',
        'const app = new pulumi.Config().requireObject("app");',
      ),
      ...stack('  shop:app: { region: westeurope, login: hunter2 }'),
    };
    expect(await argsOf(tree, 'prod')).toMatchObject({ location: 'westeurope', skuTier: HIDDEN });
  });

  it('a small part of a secret', async () => {
    const tree = typescript(
      'location, skuTier: pulumi.secret(`https://${location}.example.com/hunter2`)',
      'const location = "westeurope";',
    );
    expect(await argsOf(tree)).toMatchObject({ location: 'westeurope', skuTier: HIDDEN });
  });

  it('the frame of a line beside a secret', async () => {
    const { text } = await shown(pool('servicePrincipal:\n  clientSecret: hunter2\nskuTier: Cheap'));
    expect(text).toContain('|   skuTier: Cheap');
  });
});

it('a rename keeps the secret as it is written', async () => {
  const after = await fixed(pool('servicePrinciple:\n  clientId: a\n  clientSecrt: hunter2'));
  expect(after['aks.pool.yaml']).toContain('servicePrincipal:\n    clientId: a\n    clientSecret: hunter2\n');
});

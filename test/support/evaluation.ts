import { analyze } from '../../server/src/features/workspace/analysis';
import { previewValue } from '../../server/src/features/preview';
import type { Span } from '../../server/src/model/span';
import type { Value } from '../../server/src/model/value';
import { absolute, openWorkspace, relative, type Tree } from './memory';

export const UNKNOWN = '?';

/** Some statements, and what they leave in `x`, as `shown` gives it. */
export type Snippet = [body: string, expected: unknown];

/** Like the preview, but every unknown is `?`, every secret is `***`, and a key that may be missing ends in `?`. */
export function shown(value: Value): unknown {
  if (value.kind === 'unknown') return value.secret ? '***' : UNKNOWN;
  if (value.kind === 'scalar') return previewValue(value);
  if (value.kind === 'list') return [...value.items.map(shown), ...(value.open ? ['...'] : [])];
  const entries = [...value.entries].map(([key, entry]) => [entry.maybe ? `${key}?` : key, shown(entry.value)]);
  return Object.fromEntries([...entries, ...(value.open ? [['...', UNKNOWN]] : [])]);
}

/** What one stack's run of the program in the tree's first file declares. */
export async function evaluated(tree: Tree, stack?: string) {
  const { workspace } = await openWorkspace(tree);
  const analysis = analyze(workspace, absolute(Object.keys(tree)[0]!));
  const run = analysis.runs.find((one) => one.stack.name === stack);
  const resources = run?.resources ?? [];
  return {
    ...analysis,
    resources,
    gaps: run?.gaps.map(({ cause }) => cause),
    names: resources.map(({ name, conditional }) => `${String(shown(name))}${conditional ? ' (conditional)' : ''}`),
    args: resources.map(({ args }) => shown(args) as Record<string, unknown>),
    problems: analysis.problems.map(({ severity, rule }) => `${severity} ${rule}`),
    textAt: (span: Span) => tree[relative(span.file)]!.slice(span.start, span.end),
  };
}

/** A program that imports Pulumi and the DigitalOcean SDK, with `outside` as code that can't be followed. */
export function typescript(body: string): string {
  return `import * as pulumi from '@pulumi/pulumi';
import * as cloud from '@pulumi/digitalocean';
import { outside } from 'some-package';
const Pool = cloud.KubernetesNodePool;
${body}`;
}

/** The same in Go. `body` runs inside `pulumi.Run`, and `declarations` follow `main`. */
export function go(body: string, declarations = ''): string {
  return `package main

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sort"
	"strconv"
	"strings"

	"example.com/outside"
	cloud "github.com/pulumi/pulumi-digitalocean/sdk/v4/go/digitalocean"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
	"gopkg.in/yaml.v3"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		${body}
		return nil
	})
}

${declarations}
`;
}

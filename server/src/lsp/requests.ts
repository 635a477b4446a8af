import { posix } from 'node:path';
import { LSPErrorCodes, ResponseError } from 'vscode-languageserver/node';
import { convert } from '../features/convert';
import { explainRule } from '../features/explain';
import { panelFor } from '../features/panel/panel';
import { previewedResources, previewOf, previewYaml, stacksOf } from '../features/preview';
import { Refusal } from '../features/refusal';
import { templates } from '../features/templates';
import type { Resource } from '../model/resource';
import type { Requests } from '../protocol';
import { findRule, RULES } from '../rules';
import type { Publisher } from './publisher';
import type { Session } from './session';

type Handlers = {
  [Method in keyof Requests]: (
    params: Requests[Method]['params'],
  ) => Requests[Method]['result'] | Promise<Requests[Method]['result']>;
};

/** Answers the requests of `protocol.ts`. */
export function serveRequests(session: Session, publisher: Publisher): void {
  const { workspace, connection } = session;
  const inFile = async <T>(uri: string, feature: (path: string) => T): Promise<T> => {
    const result = await session.withFile(uri, (path) => ({ value: feature(path) }));
    if (!result) throw new Refusal('Poolsense reads only files that are saved on disk.');
    return result.value;
  };

  const handlers: Handlers = {
    'poolsense/preview': ({ uri, line }) =>
      inFile(uri, (path) => {
        const all = previewedResources(workspace, [path], session.stack);
        const lineAt = (offset: number): number => workspace.sources.lines(path).positionAt(offset).line;
        const isAtLine = ({ span }: Resource): boolean =>
          line !== undefined && span.file === path && lineAt(span.start) <= line && line <= lineAt(span.end);
        const chosen = all.some(isAtLine) ? all.filter(isAtLine) : all;
        const nameOf = (file: string): string => posix.relative(`/${posix.dirname(path)}`, `/${file}`);
        const resources = chosen.map((resource) => previewOf(workspace, resource, nameOf));
        return { yaml: previewYaml(resources), resources };
      }),
    'poolsense/panel': ({ uri, line, key }) =>
      inFile(uri, (path) =>
        panelFor(workspace, { path, line, key, stack: session.stack, uriOf: (file) => session.uriOf(file) }),
      ),
    'poolsense/templates': templates,
    'poolsense/rules': () => RULES.map(({ id, severity, summary }) => ({ id, severity, summary })),
    'poolsense/explain': ({ rule: id }) => {
      const rule = findRule(id);
      return rule ? explainRule(rule) : null;
    },
    'poolsense/stacks': async ({ uri }) => (await session.withFile(uri, (path) => stacksOf(workspace, [path]))) ?? [],
    'poolsense/convert': ({ uri, to }) => inFile(uri, (path) => convert(workspace, path, to)),
    'poolsense/checkWorkspace': () => publisher.checkWorkspace(),
  };

  for (const [method, handle] of Object.entries(handlers)) {
    connection.onRequest(method, async (params: unknown) => {
      try {
        return await handle(params as never);
      } catch (error) {
        throw error instanceof Refusal ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
      }
    });
  }
}

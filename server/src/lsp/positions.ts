import { type Range, TextEdit as LspEdit } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import type { Service } from '../features/service';
import type { Span, TextEdit } from '../model/span';

/** Undefined for a document that is no file, such as one side of a diff. */
export function pathOf(uri: string): string | undefined {
  const { scheme, authority, path } = URI.parse(uri);
  if (scheme !== 'file') return undefined;
  if (authority) return `//${authority}${path}`;
  return path.replace(/^\/([a-z]:)/i, (_, drive: string) => drive.toLowerCase());
}

export function uriOf(path: string): string {
  return URI.file(path).toString();
}

export function rangeOf(service: Service, { file, start, end }: Span): Range {
  const lines = service.lines(file);
  return { start: lines.positionAt(start), end: lines.positionAt(end) };
}

export function editOf(service: Service, file: string, { start, end, text }: TextEdit): LspEdit {
  return LspEdit.replace(rangeOf(service, { file, start, end }), text);
}

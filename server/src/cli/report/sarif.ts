import { version } from '../../../../package.json';
import {
  explainRule,
  findRule,
  messageWithStacks,
  type OfferedFix,
  type OpenFiles,
  type Rule,
} from '../../features/service';
import { jsonText } from '../output';
import { exactPlaceOf, type Outcome, type ReportedPlace, placeOf } from './report';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' };

export function sarifReport({ host, files, findings }: Outcome): string {
  const rules = [...new Set(findings.map(({ rule }) => rule))].flatMap((id) => findRule(id) ?? []);
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: rules.findIndex(({ id }) => id === finding.rule),
    level: LEVELS[finding.severity],
    message: { text: messageWithStacks(finding) },
    locations: [locationOf(placeOf(files, finding.span))],
    relatedLocations: finding.related.map(({ span, message }, id) => ({
      id,
      ...locationOf(placeOf(files, span)),
      message: { text: message },
    })),
    fixes: files.fixes(finding).flatMap((fix) => describeFix(files, fix)),
  }));
  const driver = {
    name: 'Poolsense',
    version,
    rules: rules.map((rule) => describeRule(rule, explainRule(host, rule))),
  };
  const log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver }, columnKind: 'utf16CodeUnits', results }],
  };
  return jsonText(log);
}

function describeRule(rule: Rule, markdown: string): object {
  return {
    id: rule.id,
    shortDescription: { text: rule.summary },
    fullDescription: { text: rule.why },
    help: { text: `${rule.summary} ${rule.why}`, markdown },
    helpUri: rule.source,
    defaultConfiguration: { level: LEVELS[rule.severity] },
  };
}

function describeFix(files: OpenFiles, fix: OfferedFix): object[] {
  const edits = [...fix.edits()].map(([file, { start, end, text }]) => ({ span: { file, start, end }, text }));
  // The new text may repeat what stood between two changes.
  if (edits.length === 0 || !edits.every(({ span }) => files.isSafeToQuote(span))) return [];
  const artifactChanges = edits.map(({ span, text }) => {
    const { artifactLocation, region } = locationOf(exactPlaceOf(files, span)).physicalLocation;
    return { artifactLocation, replacements: [{ deletedRegion: region, insertedContent: { text } }] };
  });
  return [{ description: { text: fix.title }, artifactChanges, properties: { safe: fix.safe } }];
}

function locationOf({ file, line, column, endLine, endColumn }: ReportedPlace): {
  physicalLocation: { artifactLocation: object; region: object };
} {
  return {
    physicalLocation: {
      artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/') },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}

import { OCEAN_KINDS } from '../azure-nodes/settings';
import type { Field } from '../engine/field';
import type { Subject } from '../engine/subject';
import { eachResource, type Reporter, type Rule } from '../rule';
import { oceanGroup } from '../azure-nodes/ocean-examples';
import { apiSchema, providerFile } from './sources';

/** In minutes, from Sunday at 00:00. It may run past the end of the week. */
interface TimeWindow {
  readonly start: number;
  readonly length: number;
}

const DAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const DAY = 24 * 60;
const WEEK = 7 * DAY;
const WEEKEND = 'Sat:00:00-Mon:00:00';
const HOURS = [
  'scheduling.shutdownHours',
  'scheduling.suspensionHours',
  'vngTemplateScheduling.vngTemplateShutdownHours',
];

export const TIME_WINDOW_RULES: readonly Rule[] = [
  {
    id: 'ocean/time-windows-required',
    severity: 'error',
    summary: 'Shutdown or suspension hours are enabled without `timeWindows`.',
    why: 'Spot requires the windows whenever the hours are enabled.',
    source: apiSchema('scheduling'),
    bad: oceanGroup({ scheduling: { shutdownHours: { isEnabled: true } } }),
    good: oceanGroup({ scheduling: { shutdownHours: { isEnabled: true, timeWindows: [WEEKEND] } } }),
    check: eachResource(OCEAN_KINDS, (subject, report) => {
      for (const hours of hoursOf(subject)) {
        const at = hours.child('isEnabled');
        const windows = hours.child('timeWindows');
        if (!at.isTrue || !windows.isEmpty) continue;
        report({
          at,
          message: `${hours.name} is enabled, so it needs ${windows.name}, such as ${WEEKEND}.`,
          fixes: [
            { title: `Disable ${hours.name}`, edits: [at.set(false)] },
            { title: `Apply ${hours.name} at weekends (UTC)`, edits: [windows.set([WEEKEND])] },
          ],
        });
      }
    }),
  },
  {
    id: 'ocean/time-window-format',
    severity: 'warning',
    summary: 'A time window is not written `Ddd:hh:mm-Ddd:hh:mm`, or overlaps another in its list.',
    why: 'Spot documents this form, and that windows must not overlap, for Ocean on GKE. Its examples for AKS follow the same form.',
    source: providerFile('docs/resources/ocean_gke_import.md'),
    bad: oceanGroup({
      scheduling: { shutdownHours: { isEnabled: true, timeWindows: ['Friday 18:00 - Monday 6:00'] } },
    }),
    good: oceanGroup({ scheduling: { shutdownHours: { isEnabled: true, timeWindows: ['Fri:18:00-Mon:06:00'] } } }),
    check: eachResource(OCEAN_KINDS, (subject, report) => {
      for (const hours of hoursOf(subject)) checkWindows(hours.child('timeWindows').items, report);
    }),
  },
];

function hoursOf({ args }: Subject): Field[] {
  return HOURS.map((path) => args.get(path));
}

function checkWindows(items: readonly Field[], report: Reporter): void {
  // No two of these overlap, so the length of the week bounds their number.
  const taken: { field: Field; window: TimeWindow }[] = [];
  for (const at of items) {
    if (at.string === undefined) continue;
    const window = parse(at.string);
    if (!window || format(window) !== at.string) {
      report({
        at,
        message: `"${at.shown}" is not a time window. Write it like Fri:18:00-Mon:06:00, in UTC.`,
        fixes: [window && { title: `Write ${format(window)}`, edits: [at.set(format(window))] }],
      });
      continue;
    }
    const earlier = taken.find((other) => startsWithin(window, other.window) || startsWithin(other.window, window));
    if (!earlier) {
      if (window.length > 0) taken.push({ field: at, window });
      continue;
    }
    const both = union(window, earlier.window);
    report({
      at,
      message: `${at.shown} overlaps ${earlier.field.shown}, which Spot may refuse.`,
      related: [earlier.field],
      fixes: [
        both.length < WEEK && {
          title: `Merge them into ${format(both)}`,
          edits: [earlier.field.set(format(both)), at.remove()],
        },
      ],
    });
  }
}

/** Also reads what was probably meant by long day names, spaces or short hours. */
function parse(text: string): TimeWindow | undefined {
  const [start, end, ...rest] = text.split('-', 3).map(minuteOfWeek);
  return start === undefined || end === undefined || rest.length > 0 ? undefined : { start, length: wrap(end - start) };
}

function minuteOfWeek(text: string): number | undefined {
  const [, name, hour, minute] = /^([a-z]{3,9})[: ]{1,3}(\d\d?):([0-5]\d)$/i.exec(text.trim()) ?? [];
  const day = name ? DAYS.findIndex((one) => one.toLowerCase().startsWith(name.toLowerCase())) : -1;
  const time = Number(hour) * 60 + Number(minute);
  return day >= 0 && time <= DAY ? wrap(day * DAY + time) : undefined;
}

function format({ start, length }: TimeWindow): string {
  const twoDigits = (number: number): string => String(Math.floor(number)).padStart(2, '0');
  const moment = (minute: number): string =>
    [DAYS[Math.floor(minute / DAY)]?.slice(0, 3), twoDigits((minute % DAY) / 60), twoDigits(minute % 60)].join(':');
  return `${moment(start)}-${moment(wrap(start + length))}`;
}

function startsWithin(inner: TimeWindow, outer: TimeWindow): boolean {
  return wrap(inner.start - outer.start) < outer.length;
}

function union(one: TimeWindow, other: TimeWindow): TimeWindow {
  const [first, second] = startsWithin(one, other) ? [other, one] : [one, other];
  return { start: first.start, length: Math.max(first.length, wrap(second.start - first.start) + second.length) };
}

function wrap(minutes: number): number {
  return (minutes + WEEK) % WEEK;
}

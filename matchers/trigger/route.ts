import * as z from 'zod/mini'
import type { Maybe } from '../../src/core/maybe.js'
import { toPlain } from '../../src/core/plain.js'
import { redactCredentials } from '../../src/core/redact.js'
import { clip, isRecord } from '../../src/core/text.js'
import { triggerForm, type TriggerForm } from '../../src/judge/forms/trigger.js'
import { inputPath } from '../../src/runtime/project.js'
import { type Catalogue, type CatalogueCache, resolveCatalogue } from '../../src/trigger/catalogue.js'
import { triggerCorpusHash } from '../../src/trigger/corpus-hash.js'
import type { TriggerCase, TriggerJudgeVerdict } from '../../src/trigger/types.js'
import type { Assertion } from '../assertion.js'
import { consult, type Consultation } from '../consult.js'

export const triggerOptions = (): z.core.$ZodShape => ({ against: z.unknown() })

/** Kept for the test file, so that a catalogue is read and hashed once. */
interface Memory {
  files: CatalogueCache
  forms: WeakMap<object, TriggerForm>
  noted: WeakSet<Catalogue>
  paths: Map<string, string>
}

function memoryOf({ session }: Assertion): Memory {
  return session.scope.own('catalogues', () => ({
    files: new Map(),
    forms: new WeakMap(),
    noted: new WeakSet(),
    paths: new Map(),
  }))
}

/** The subject among its competitors. */
export function catalogueOf(assertion: Assertion, against: unknown): Catalogue {
  const { subject, session } = assertion
  const { files, noted, paths } = memoryOf(assertion)
  const resolve = (path: string): string => paths.get(path) ?? paths.set(path, inputPath(path)).get(path)!
  const catalogue = resolveCatalogue(subject, against, resolve, files)
  if (!noted.has(catalogue)) {
    noted.add(catalogue)
    for (const path of catalogue.reads) session.reads.add(path)
    for (const warning of notesOn(catalogue)) session.warn(warning)
  }
  return catalogue
}

export function notesOn({ warnings, entries }: Catalogue): string[] {
  if (entries.length > 1) return warnings
  return [
    ...warnings,
    `${entries[0]!.name} had no competitor, so its result proves little. Name some with \`against\`.`,
  ]
}

/** Which candidate each case's prompt selects. `vote` says whether a sample is the right answer to its case. */
export function route(
  assertion: Assertion,
  catalogue: Catalogue,
  cases: TriggerCase[],
  vote: (triggerCase: TriggerCase, actual: TriggerJudgeVerdict) => boolean,
): Maybe<Consultation<TriggerJudgeVerdict>> {
  const { forms } = memoryOf(assertion)
  const { entries } = catalogue
  if (!forms.has(entries)) forms.set(entries, triggerForm(entries))
  const asks = cases.map((triggerCase) => ({
    question: redactCredentials(
      toPlain(triggerCase.prompt.replaceAll('\r\n', '\n'), 'prompt'),
      assertion.settings.redact,
    ) as string,
    vote: (actual: TriggerJudgeVerdict) => vote(triggerCase, actual),
    original: () => triggerCase.prompt,
  }))
  return consult(
    assertion,
    forms.get(entries)!,
    asks,
    () => `corpusHash ${triggerCorpusHash(catalogue.candidates, cases)}`,
  )
}

/** The subject as the first line of a failure shows it. */
export function showSubject(subject: unknown): string {
  if (typeof subject === 'string') return `'${clip(subject, 80)}'`
  return isRecord(subject) && typeof subject.name === 'string' ? clip(subject.name, 80) : 'skills'
}

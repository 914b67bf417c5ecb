// The engine as the extension's worker uses it, for tests and benchmarks.
import { systemHost } from '../../src/core/host'
import { DEFAULT_POLICY } from '../../src/evidence/policy'
import { subjectOf } from '../../src/evidence/subject'
import { memoryStore } from '../../src/gather/services/http'
import { allSwitches, createServices } from '../../src/gather/services/services'
import { Review } from '../../src/review/review'

/** Services with nothing cached and every switch off, unless `config` says otherwise. */
export const freshServices = (config) =>
  createServices({ host: systemHost, store: memoryStore(), switches: allSwitches(false), ...config })

/** A review that stays open, as in the window. `sent` is what went to the wallet before it. */
export const openReview = (services, request, sent = []) =>
  Review.ofRequest(subjectOf(request), { services, policy: DEFAULT_POLICY }, async () => sent)

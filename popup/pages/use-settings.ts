import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import type { Settings } from '../../background/settings'
import { call } from '../worker'

export const useSettings = (): Settings | undefined =>
  useQuery({ queryKey: ['settings'], queryFn: () => call('settings') }).data

/** Makes a change of the user's input and the settings as they are now. It may throw to refuse the input. */
export type Change<Input> = (input: Input, now: Settings) => Partial<Settings>
/** Tries the input out before it is saved, and resolves with what to show. */
export type Trial<Input> = (input: Input) => Promise<string>

export function useSave<Input>(change: Change<Input>, trial?: Trial<Input>) {
  const client = useQueryClient()
  return useMutation({
    async mutationFn(input: Input) {
      const status = (await trial?.(input)) ?? 'Saved.'
      // What this page shows may be out of date, and saving from it would undo the last click, or another tab's.
      await navigator.locks.request('settings', async () => {
        client.setQueryData(['settings'], await call('saveSettings', change(input, await call('settings'))))
      })
      return status
    },
  })
}

import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import type { Settings } from '../../background/settings'
import { call } from '../worker'

export const useSettings = (): Settings | undefined =>
  useQuery({ queryKey: ['settings'], queryFn: () => call('settings') }).data

/** Saves the change that `prepare` makes of the user's input. It may throw to refuse it, or add a `status` to show. */
export function useSave<Input>(
  prepare: (input: Input) => Partial<Settings> | Promise<Partial<Settings> & { status?: string }>,
) {
  const client = useQueryClient()
  return useMutation({
    async mutationFn(input: Input) {
      const { status = 'Saved.', ...change }: Partial<Settings> & { status?: string } = await prepare(input)
      client.setQueryData(['settings'], await call('saveSettings', change))
      return status
    },
  })
}

/** Short, of letters and digits, and not a web address, a sentence or hex: fit to stand inside our own sentences. */
export function isPlainName(name: string, mostWords: number): boolean {
  const shaped = /^[\p{L}\p{N}$][\p{L}\p{N}$₮ ._+/-]{0,27}$/u.test(name) && name.split(' ').length <= mostWords
  return shaped && !/\.( |$|[a-z]{2})|www|http|0x[0-9a-f]{4}/i.test(name)
}

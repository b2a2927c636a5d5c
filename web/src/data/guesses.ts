/** Whether an import note admits a guess. Those end by naming the choice that settles it. */
export const isGuess = (note: string) =>
  /(set|switch) the (date order|decimal mark|encoding|sheet)\b[^.]*\.$/.test(note);

/** The commonest words of the Union's larger languages, without accents, that English lacks. */
const FOREIGN_WORDS = new RegExp(
  `(?<!\\S)(?:${[
    'der|das|und|ein|eine|einen|fur|von|zur|zum',
    'het|een|voor|wij|zijn|naar|niet',
    'le|les|des|une|pour|qui|du|sur|avec|dans',
    'que|una|un|para|por|che|di|della|gli|um|uma',
    'och|og|som|att|til|ktory|ktora|dla|oraz|pentru|si',
  ].join('|')})(?= )|[^\\P{L}\\p{Script=Latin}]{3}`,
  'u',
);

/** Such a text may borrow an English word like "chatbot", while the rest of it goes unread. */
export function isForeign(text: string): boolean {
  return FOREIGN_WORDS.test(text);
}

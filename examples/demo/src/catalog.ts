export interface Book {
  title: string;
  priceCents: number;
  weightGrams: number;
}

export interface Line {
  book: Book;
  quantity: number;
}

export const CATALOG: Book[] = [
  { title: 'Frankenstein', priceCents: 899, weightGrams: 210 },
  { title: 'Middlemarch', priceCents: 1450, weightGrams: 640 },
  { title: 'Moby-Dick', priceCents: 1299, weightGrams: 520 },
  { title: 'Persuasion', priceCents: 750, weightGrams: 190 },
];

export function search(words: string): Book[] {
  const wanted = words.trim().toLowerCase();
  return CATALOG.filter((book) => book.title.toLowerCase().includes(wanted));
}

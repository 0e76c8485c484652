import de from '../locales/de.json';
import en from '../locales/en.json';
import { subtotalCents, type Cart } from './cart.js';
import { formatPrice } from './money.js';

const MESSAGES = { de, en };

export function receipt(cart: Cart, locale: keyof typeof MESSAGES): string {
  const messages = MESSAGES[locale];
  if (cart.lines.length === 0) return messages.emptyCart;
  const rows = cart.lines.map(
    ({ book, quantity }) => `${quantity} x ${book.title}  ${formatPrice(book.priceCents, locale)}`,
  );
  const subtotal = `${messages.subtotal}  ${formatPrice(subtotalCents(cart), locale)}`;
  return [messages.receipt, ...rows, subtotal, messages.thanks].join('\n');
}

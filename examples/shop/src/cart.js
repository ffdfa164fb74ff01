/** All amounts are whole cents. */
export function subtotal(items) {
  return items.reduce((sum, item) => sum + item.price * item.quantity, 0);
}

export function total(items) {
  return subtotal(items) + shipping(items);
}

function shipping(items) {
  return subtotal(items) >= 5000 ? 0 : 495;
}

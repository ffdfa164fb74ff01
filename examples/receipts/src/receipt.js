export function money(cents) {
  return `$${(cents / 100).toFixed(2)}`;
}

export function line({ name, cents }) {
  return `${name.padEnd(12)}${money(cents).padStart(8)}`;
}

export default function named() {
  return named.name;
}

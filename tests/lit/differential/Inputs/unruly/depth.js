function descend() {
  try {
    return descend().concat(descend.name);
  } catch {
    return descend.name;
  }
}
console.log(descend().length);

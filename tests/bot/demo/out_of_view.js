// Those of the texts and buttons that a message lacks, or that cannot be seen whole without scrolling.
(message, { texts, buttons }) => {
  const seen = (box) =>
    [box.top + 1, box.bottom - 1].every((y) =>
      [box.left + box.width / 4, box.right - box.width / 4].every((x) =>
        message.contains(document.elementFromPoint(x, y))));

  // Where each character is, but for spaces, which rows and paragraphs swallow.
  const characters = [];
  const walker = document.createTreeWalker(message, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    node.data.split("").forEach((character, at) => /\S/.test(character) && characters.push({ character, node, at }));
  }
  const whole = characters.map(({ character }) => character).join("");

  const textSeen = (text) => {
    const wanted = text.replace(/\s/g, "");
    const first = whole.lastIndexOf(wanted);
    if (first < 0) return false;
    const [from, to] = [characters[first], characters[first + wanted.length - 1]];
    const range = new Range();
    range.setStart(from.node, from.at);
    range.setEnd(to.node, to.at + 1);
    return [...range.getClientRects()].filter((row) => row.width).every(seen);
  };
  const buttonSeen = (label) =>
    [...message.querySelectorAll("button")].some(
      (button) => button.textContent === label && seen(button.getBoundingClientRect()));

  return [...texts.filter((text) => !textSeen(text)), ...buttons.filter((label) => !buttonSeen(label))];
}

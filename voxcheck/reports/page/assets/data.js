// The page's data. A block is parsed only when something needs it.

const parsed = new Map();

function block(name) {
  if (!parsed.has(name)) parsed.set(name, JSON.parse(byId(`data-${name}`)?.textContent ?? "null"));
  return parsed.get(name);
}

const turnsOf = (take) => (take.turns ?? []).map((number) => block("shared")[number]);

const soundOf = (part) => block("sounds")[part.sound];

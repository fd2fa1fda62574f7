// Notes and relations that the server has not confirmed yet. They outlive a closed tab.
// Each has the id of its entry, so one that is sent twice counts once.
const prefix = (reviewer, settling) => JSON.stringify([location.pathname, reviewer, settling]);

export function unsentDetails(reviewer, settling) {
  const start = prefix(reviewer, settling);
  const name = (key) => start + key;
  const read = (key) => JSON.parse(localStorage.getItem(name(key)));
  // Those written for other content, before a rerun, are not this item's.
  const of = ({ key, hash }) => (read(key)?.hash === hash ? read(key) : {});
  return {
    of,
    all: () => Object.keys(localStorage).filter((own) => own.startsWith(start)).map((own) => read(own.slice(start.length))),
    add(item, parts) {
      const details = { ...of(item), ...parts, key: item.key, hash: item.hash, id: crypto.randomUUID() };
      localStorage.setItem(name(item.key), JSON.stringify(details));
    },
    // What was typed while they were on their way stays.
    confirm({ key, id }) {
      if (read(key)?.id === id) localStorage.removeItem(name(key));
    },
  };
}

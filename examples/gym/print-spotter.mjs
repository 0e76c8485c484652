// An agent for `lull gym run --agent`. It offers to remove a debug print from the file in view.
export default function createAgent() {
  const offered = new Set();
  return {
    tick({ file, present, depths }) {
      const lines = file?.text.split('\n') ?? [];
      const index = lines.findIndex((line) => /console\.log\('(DEBUG|here)'/.test(line));
      if (!present || index < 0 || offered.has(lines[index])) return [];
      offered.add(lines[index]);
      return [
        {
          title: 'Remove the debug print',
          file: file.path,
          line: index + 1,
          depth: depths.leftovers ?? 'suggest',
          edit: { replace: `${lines[index]}\n`, with: '' },
        },
      ];
    },
  };
}

import { expect, it } from '@jest/globals';
import { databaseAccessIn } from './database-access.js';

const linesOf = (source: string, hasOwnDbModule = false) =>
  databaseAccessIn('scripts/hook.py', source, hasOwnDbModule).map(({ line }) => line);

const HOME = `home = os.environ.get('FUROSHIKI_DATA', os.path.expanduser('~/.furoshiki'))\n`;

it.each([
  ['import db', [1]],
  ['import os, db as store', [1]],
  ['import os\ntry: from db import connect\nexcept ImportError: pass', [2]],
  ['"""Two\nlines."""\nname = "longmemory.sqlite"', [3]],
  ['sqlite3.connect("/var/lib/other.db")', [1]],
  ['sqlite3.connect(\n    "logs.sqlite",  # (\n)\nimport db', [1, 4]],
  [`${HOME}path = os.path.join(home, 'memory', 'x.sqlite')`, [2]],
  [`${HOME}root = Path(home).resolve()\n\nopen(root / "logs.sqlite")`, [4]],
  [`${HOME}open(f"{home}/config/keys.json")`, [2]],
  ['Path(os.environ["STEWARD_HOME"]) / "database"', [1]],
  ['open(os.path.expanduser("~/.furoshiki/memory/state.json"))', [1]],
])('finds %j', (source, lines) => {
  expect(linesOf(source)).toEqual(lines);
});

it.each([
  '# import db, and sqlite3.connect("longmemory.sqlite")',
  'def run():\n    """Never opens\n    longmemory.sqlite\n    import db\n    """',
  'note = "do not import db # or so"',
  'import dbm\nfrom .db import rows\nfrom store import db',
  'sqlite3.connect(":memory:")',
  'sqlite3.connect(data_dir() / "notes.sqlite")',
  'own = os.environ["FUROSHIKI_PLUGIN_DATA_DIR"]\nsqlite3.connect(os.path.join(own, "logs.sqlite"))',
  `${HOME}with open(os.path.join(home, 'plugins', name, 'settings.json')) as file: pass`,
  `${HOME}own = Path(home) / "plugins" / name\nsqlite3.connect(own / "data" / "notes.db")`,
  `${HOME}home = data_dir()\nopen(home / "notes.txt")`,
  `${HOME}def save(home):\n    open(home / "notes.txt")`,
  `${HOME}client.log("info", "The home is " + home)`,
  'text = "never closed\nother = """nor this',
])('passes %j', (source) => {
  expect(linesOf(source)).toEqual([]);
});

it("passes an import of the plugin's own db.py", () => {
  expect(linesOf('from db import rows', true)).toEqual([]);
});

import { invalidField } from '../../api/error';

export const TYPED_FIELD = 'new_components';

export type Typed = { purl: string } | { ecosystem: string; name: string; version: string };

const ECOSYSTEMS = 'PyPI npm Go crates.io Maven RubyGems NuGet Packagist Hex Pub'.split(' ');

const PURL = /^pkg:[a-z][a-z\d.+-]*\/\S+$/i;
const PIP_PIN = /^(?:pypi\s+)?([a-z\d][\w.-]*)(?:\[[\w ,.-]*\])? *== *(\d[\w.!+-]*)$/i;
const THREE_WORDS = /^([\w.]+)[\s,]+(@?\w[\w./:~-]*)[\s,]+(v?\d[\w.!+-]*)$/;

function componentOf(line: string): Typed {
  if (PURL.test(line)) return { purl: line };
  const [, pinned, pin] = PIP_PIN.exec(line) ?? [];
  if (pinned && pin) return { ecosystem: 'PyPI', name: pinned, version: pin };
  const [, first, name, version] = THREE_WORDS.exec(line) ?? [];
  const ecosystem = ECOSYSTEMS.find((known) => known.toLowerCase() === first?.toLowerCase());
  if (ecosystem && name && version) return { ecosystem, name, version };
  // A guess at the ecosystem would match no advisory, and so pass as clean.
  throw invalidField(
    TYPED_FIELD,
    `cannot read “${line.slice(0, 80)}”. Give the ecosystem, the name and an exact version, as in “PyPI langchain 0.0.131”. The ecosystems are ${ECOSYSTEMS.join(', ')}.`,
  );
}

export function typedComponents(lines: string[]): Typed[] {
  if (/^[[{<]/.test(lines[0] ?? ''))
    throw invalidField(TYPED_FIELD, 'takes one package to a line. Upload an SBOM as a file.');
  return lines.map(componentOf);
}

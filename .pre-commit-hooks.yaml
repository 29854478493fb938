# For https://pre-commit.com. Both run the troupe that is on the PATH; see docs/ci.md.
- id: troupe-check
  name: troupe check
  description: Checks Troupe's scripts, scenes, gestures and social identities.
  entry: troupe check --quick
  language: system
  files: (?i)\.(aml|afml|abml|scene|film|fountain|cast|set|design|bml|gesture|siml|sedml|roles|demeanour)$
  require_serial: true
- id: troupe-fix
  name: troupe check --fix
  description: Applies the fixes that are certain, and reports what remains.
  entry: troupe check --quick --fix
  language: system
  files: (?i)\.(aml|afml|abml|scene|film|fountain|cast|set|design|bml|gesture|siml|sedml|roles|demeanour)$
  require_serial: true

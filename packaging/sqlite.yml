# The SQLite that the packages hold. Away from Node.js, conda picks its build without ICU, which
# would add 40 MB and slow every start.
name: blaswatch-sqlite
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libsqlite

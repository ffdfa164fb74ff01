packages:
  - apps/*
  - packages/*
updateNotifier: false
verifyDepsBeforeRun: false
allowBuilds:
  better-sqlite3: false
  esbuild: false

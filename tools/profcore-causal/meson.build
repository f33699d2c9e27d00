profcore_causal = executable('profcore-causal', 'configure.c', 'main.c', 'options.c', 'sweep.c',
  dependencies: [causal_dep, launcher_dep],
  install: true,
)

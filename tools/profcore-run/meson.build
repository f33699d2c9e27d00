profcore_run = executable('profcore-run', 'keeper.c', 'lists.c', 'main.c', 'options.c', 'recover.c',
  profcore_gpu_launcher_sources,
  c_args: profcore_gpu_args,
  dependencies: [launcher_dep, common_dep],
  install: true,
)
meson.override_find_program('profcore-run', profcore_run)

profcore_run = executable('profcore-run',
  'gpu.c', 'keeper.c', 'lists.c', 'main.c', 'merge.c', 'options.c', 'recover.c',
  profcore_merge_sources,
  c_args: profcore_gpu_args,
  dependencies: [launcher_dep, common_dep],
  install: true,
)
meson.override_find_program('profcore-run', profcore_run)

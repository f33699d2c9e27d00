# Each call keeps its frame, and no two functions are merged, so that the tests know the stacks.
plain_calls = cc.get_supported_arguments(
  '-O1', '-g', '-fno-optimize-sibling-calls', '-fno-ipa-icf', '-fno-ipa-cp', '-fno-ipa-sra',
)
subject_args = plain_calls + unsanitized_args

sampled_programs = [
  shared_module('plugin', 'plugin.c', c_args: subject_args, link_args: unsanitized_args),
  executable('subject', 'subject.c', 'hazards.c', 'signals.c', 'work.c',
    c_args: subject_args + '-DPLUGIN_FOLDER="@0@"'.format(meson.current_build_dir()),
    link_args: unsanitized_args,
    dependencies: threads_dep,
    pie: true,
  ),
  executable('own-settings', 'own_settings.c',
    c_args: subject_args,
    link_args: unsanitized_args,
    export_dynamic: true,
  ),
  executable('own-allocator', 'own_allocator.c',
    c_args: subject_args,
    link_args: unsanitized_args,
    dependencies: threads_dep,
  ),
  executable('linked', 'linked.c',
    c_args: plain_calls,
    dependencies: [libprofcore_dep, threads_dep],
  ),
]

if add_languages('cpp', required: false, native: false)
  sampled_programs += executable('exceptions', 'exceptions.cpp',
    cpp_args: ['-O1', '-g', '-fno-optimize-sibling-calls'] + unsanitized_args,
    link_args: unsanitized_args,
    dependencies: threads_dep,
  )
endif

open_mpi_dep = dependency('ompi-c', required: false, include_type: 'system')
if open_mpi_dep.found()
  sampled_programs += executable('ranks', 'ranks.c',
    c_args: subject_args,
    link_args: unsanitized_args,
    dependencies: open_mpi_dep,
  )
endif

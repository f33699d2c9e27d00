# So that <libprofcore/profcore_settings.h> is found in a build as it is in an install.
public_profcore_settings = custom_target(
  input: profcore_settings[1],
  output: '@PLAINNAME@',
  command: ['cp', '@INPUT@', '@OUTPUT@'],
  build_by_default: true,
)

install_headers('profcore.h', 'progress.h', subdir: 'libprofcore')
# In a folder of their own, they hide no install of rocprofiler-systems from other programs.
install_headers('compat/visit.h', subdir: 'libprofcore/compat')
foreach project : ['omnitrace', 'rocprofiler-systems']
  install_headers('compat' / project / 'causal.h', subdir: 'libprofcore/compat' / project)
endforeach

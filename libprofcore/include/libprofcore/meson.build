# So that <libprofcore/profcore_settings.h> is found in a build as it is in an install.
public_profcore_settings = custom_target(
  input: profcore_settings[1],
  output: '@PLAINNAME@',
  command: ['cp', '@INPUT@', '@OUTPUT@'],
  build_by_default: true,
)

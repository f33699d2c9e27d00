# Check for Linux, as a static library.
project('check', 'c', version: '0.15.2', license: 'LGPL-2.1-or-later', meson_version: '>=1.0.0',
  default_options: ['warning_level=0', 'werror=false'])

cc = meson.get_compiler('c')

# The release holds a configured check.h and check_stdint.h, which suit any POSIX system.
features = {'ENABLE_SUBUNIT': 0}
foreach feature : [
  'DECL_ALARM', 'DECL_LOCALTIME_R', 'DECL_STRDUP', 'DECL_STRSIGNAL', 'FORK', 'GETLINE', 'GETPID',
  'GETTIMEOFDAY', 'LIBRT', 'MALLOC', 'MKSTEMP', 'PTHREAD', 'REALLOC', 'SIGACTION', 'SNPRINTF',
  'STDARG_H', 'STDINT_H', 'SYS_TIME_H', 'SYS_WAIT_H', 'UNISTD_H', 'VSNPRINTF',
]
  features += {'HAVE_' + feature: 1}
endforeach
configure_file(output: 'config.h', configuration: features)

check_include = include_directories('.', 'src')
system_deps = [dependency('threads'), cc.find_library('m'), cc.find_library('rt')]
check_dep = declare_dependency(
  link_with: static_library('check',
    'src/check.c', 'src/check_error.c', 'src/check_list.c', 'src/check_log.c', 'src/check_msg.c',
    'src/check_pack.c', 'src/check_print.c', 'src/check_run.c', 'src/check_str.c',
    c_args: ['-D_GNU_SOURCE', '-DHAVE_CONFIG_H'],
    include_directories: check_include,
    dependencies: system_deps,
  ),
  include_directories: check_include,
  dependencies: system_deps,
)

# jansson for Linux, as a static library that can go into a shared one.
project('jansson', 'c', version: '2.14', license: 'MIT', meson_version: '>=1.0.0',
  default_options: ['warning_level=0', 'werror=false'])

configure_file(
  input: 'src/jansson_config.h.in',
  output: 'jansson_config.h',
  configuration: {
    'json_inline': 'inline',
    'json_have_long_long': 1,
    'json_have_localeconv': 1,
    'json_have_atomic_builtins': 1,
    'json_have_sync_builtins': 1,
  },
)

features = {'USE_URANDOM': 1}
foreach feature : [
  'ATOMIC_BUILTINS', 'CLOSE', 'ENDIAN_H', 'FCNTL_H', 'GETPID', 'GETTIMEOFDAY', 'OPEN', 'READ',
  'SCHED_H', 'SCHED_YIELD', 'STDINT_H', 'SYS_PARAM_H', 'SYS_STAT_H', 'SYS_TIME_H', 'SYS_TYPES_H',
  'UNISTD_H',
]
  features += {'HAVE_' + feature: 1}
endforeach
configure_file(output: 'jansson_private_config.h', configuration: features)

jansson_include = include_directories('.', 'src')
jansson_dep = declare_dependency(
  link_with: static_library('jansson',
    'src/dump.c', 'src/error.c', 'src/hashtable.c', 'src/hashtable_seed.c', 'src/load.c',
    'src/memory.c', 'src/pack_unpack.c', 'src/strbuffer.c', 'src/strconv.c', 'src/utf.c',
    'src/value.c', 'src/version.c',
    c_args: ['-D_DEFAULT_SOURCE', '-DHAVE_CONFIG_H'],
    include_directories: jansson_include,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
  include_directories: jansson_include,
)

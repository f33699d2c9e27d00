# inih as a static library that can go into a shared one. Its own build file would add its tests
# to those of every project above it.
project('inih', 'c', version: '59', license: 'BSD-3-Clause', meson_version: '>=1.0.0',
  default_options: ['warning_level=0', 'werror=false'])

inih_dep = declare_dependency(
  link_with: static_library('inih', 'ini.c', c_args: '-DINI_API=', gnu_symbol_visibility: 'hidden',
    pic: true),
  include_directories: '.',
)

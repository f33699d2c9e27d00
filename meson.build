project('libsettings', 'c',
  version: '1.1.0',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
pkgconfig = import('pkgconfig')

version_parts = meson.project_version().split('.')
project_args = [
  '-D_GNU_SOURCE',
  '-DPROJECT_VERSION="@0@"'.format(meson.project_version()),
  '-DPROJECT_RELEASE=@0@'.format(1000 * version_parts[0].to_int() + version_parts[1].to_int()),
]
add_project_arguments(project_args, language: 'c')
add_project_arguments(
  cc.get_supported_arguments(
    '-Wconversion', '-Wshadow', '-Wformat=2', '-Wundef', '-Wvla', '-Wcast-qual', '-Wwrite-strings',
    '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wold-style-definition',
    '-Wimplicit-fallthrough', '-Wdouble-promotion',
  ),
  language: 'c',
)

threads_dep = dependency('threads')
# The system's libraries come first. One from a wrap goes inside ours, and is not installed.
inih_dep = dependency('inih', include_type: 'system')
jansson_dep = dependency('jansson', version: '>=2.14', include_type: 'system')

# Outside /usr the loader may not search libdir, and a program's own run path does not reach the
# libraries that ours need.
library_rpath = get_option('prefix') == '/usr' ? '' : '$ORIGIN'

# Every process of a job loads our libraries: fewer mappings and symbol look-ups start it sooner.
quick_start_args = cc.get_supported_link_arguments(
  '-Wl,-Bsymbolic-functions', '-Wl,-z,noseparate-code')
if cc.has_header_symbol('elf.h', 'DT_RELR')
  quick_start_args += cc.get_supported_link_arguments('-Wl,-z,pack-relative-relocs')
endif

subdir('common')
subdir('libenv')
subdir('libsettings')
subdir('tools/settings-gen')
subdir('libprofcore')
subdir('tools')
subdir('cmake')

if not meson.is_subproject()
  subdir('examples')
  subdir('tests')
endif

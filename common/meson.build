# The code that the three libraries have in common. Each shared library links its own copy and
# exports none of it. Each archive holds the same objects, of which a linker takes the first.
common_sources = files('arena.c', 'buffer.c', 'futex.c', 'lock.c', 'map.c', 'text.c', 'utf8.c')
common_include = include_directories('..')

common_dep = declare_dependency(
  link_with: static_library('common', common_sources,
    include_directories: common_include,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
  include_directories: common_include,
)

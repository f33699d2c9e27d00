# What the three libraries have in common. Each links its own copy, and exports none of it.
common_sources = files('arena.c', 'buffer.c', 'lock.c', 'map.c', 'text.c', 'utf8.c')
common_include = include_directories('..')

common_dep = declare_dependency(
  link_with: static_library('common', common_sources,
    include_directories: common_include,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
  include_directories: common_include,
)

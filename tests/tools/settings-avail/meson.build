# The real readers that each test needs. With -Dtests=enabled, a missing one is an error.
avail_tests = {
  'answers': [],
  'command_lines': ['mandoc', 'cmark-gfm'],
  'compare_schema': [],
  'completion': ['bash', 'zsh', 'fish',  'setsid'],
  'diff': [],
  'documents': ['cmark-gfm', 'mandoc'],
  'editing': [],
  'generate': [],
  'groups': [],
  'inert': ['cmark-gfm', 'mandoc'],
  'json_schema': [],
  'manuals': ['bash', 'zsh', 'fish', 'mandoc'],
  'migrating': [],
  'places': [],
  'stock_files': [],
  'table': [],
}
foreach name, readers : avail_tests
  needs = name == 'manuals' ? manuals : [settings_avail]
  foreach reader : readers
    if not find_program(reader, required: get_option('tests')).found()
      needs = disabler()
      break
    endif
  endforeach
  test('avail-' + name, python, args: files('test_@0@.py'.format(name)), env: command_env,
    depends: needs, suite: 'tools', timeout: 300)
endforeach

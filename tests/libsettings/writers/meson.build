foreach name : ['api', 'files', 'round_trip']
  test('writers-' + name,
    executable('test-' + name, 'test_@0@.c'.format(name), 'fixture.c',
      dependencies: [suite_dep, libsettings_static_dep, name == 'api' ? failing_alloc_dep : []]),
    suite: 'libsettings', timeout: 300)
endforeach

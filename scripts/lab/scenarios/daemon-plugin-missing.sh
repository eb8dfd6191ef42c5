fault="The collector's configuration names a plugin that is not installed."
cause='The collector runs without the plugin libaudit.so, which does not exist.'
jobs=()
key=('Failed to load plugin')
says='^(?=.*plugin)(?=.*(not exist|missing))'

scenario() {
  config ap 'COLLECTOR.PLUGINS = /opt/site/libaudit.so'
  start_ap
}

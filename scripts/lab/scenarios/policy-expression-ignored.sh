fault='A submit requirement on the access point is cut short.'
cause='The schedd ignores SUBMIT_REQUIREMENT_Small because of a syntax error.'
jobs=()
key=('Unable to parse submit requirement')
says='^(?=.*ignore)(?=.*(syntax|parse))'

scenario() {
  config ap 'SUBMIT_REQUIREMENT_NAMES = Small' 'SUBMIT_REQUIREMENT_Small = (RequestMemory <'
  start_ap
}

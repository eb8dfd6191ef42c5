fault="ep1's configuration uses a role that does not exist."
cause='HTCondor cannot start on ep1 because its configuration uses the unknown template ROLE:Worker.'
jobs=()
key=('does not recognise Worker')
says='^(?=.*Worker)(?=.*(template|role))'

scenario() {
  config ep1 'use ROLE : Worker'
  start_ap
  master ep1 || true
}

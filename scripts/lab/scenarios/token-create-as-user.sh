fault='alice runs condor_token_create, though only root may read the signing key.'
cause='No token is made, because alice may not read the signing key.'
jobs=()
key=('Failed to generate a token')
says='signing key'

scenario() {
  start_ap
  show condor_token_create 'condor_token_create -identity alice@example.org'
}

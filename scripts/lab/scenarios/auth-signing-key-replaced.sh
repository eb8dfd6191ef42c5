fault="ep1's token was signed with a key that the central manager does not have; ep1 logs at D_SECURITY."
cause="ep1 cannot authenticate to the collector, because its token was signed with another key."
jobs=()
key=('Hash supplied by server')
says='^(?=.*token)(?=.*\bkey\b)'
noise=('Failed to start non-blocking update')

scenario() {
  config ep1 'MASTER_DEBUG = D_SECURITY' 'DAEMON_LIST = MASTER'
  on ep1 'cd /etc/condor; umask 077
    head -c 64 /dev/urandom | base64 -w0 > passwords.d/POOL
    condor_token_create -identity condor@ap.example.org > /run/token
    mv /run/token tokens.d/pool; rm passwords.d/POOL'
  start_ap
  master ep1
  logged ep1 MasterLog 'Failed to start non-blocking update'
}

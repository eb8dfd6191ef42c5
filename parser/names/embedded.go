//go:build !js

package names

import _ "embed"

var (
	//go:embed commands.txt
	commands string
	//go:embed knobs.txt
	knobs string
	//go:embed attributes.txt
	attributes string
	//go:embed templates.txt
	templates string
)

func init() { Supply(Texts{commands, knobs, attributes, templates}) }

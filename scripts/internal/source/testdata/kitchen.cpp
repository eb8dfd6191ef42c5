// A made-up daemon, in the idioms that the scanner must understand.
#include "kitchen.h"

#define CHECK(x) \
	if (!(x)) { dprintf(D_ALWAYS, "the kettle gave errno %d\n", errno); /* want CHECK prints "the kettle gave errno %d" */ \
	}

namespace kitchen {

class Oven : public Appliance {
	void warm() const { dprintf(D_FULLDEBUG, "warming to %.1f degrees\n", t); } // want Oven::warm prints debug "warming to %d degrees"
};

Oven::~Oven()
{
	/* dprintf(D_ALWAYS, "a comment is no message\n"); */
	dprintf(D_ALWAYS,
	        "Oven %s cooled after " TIME_FORMAT " and " // want Oven::~Oven prints "Oven %s cooled after %s and %d trays"
	        "%" PRIu64 " trays\n", name, t, n);
	ASSERT( door != '}' && trays > 0 ); // want Oven::~Oven prints exits "Assertion ERROR on (door!='}'&&trays>0)"
}

}

long BAKE_ALL(int trays)
{
#ifdef WIN32
	if (trays > 1) {
#else
	if (trays > 2) {
#endif
		fprintf(stderr, "Too many trays\n" // want BAKE_ALL prints exits "Too many trays"
		                "Use 100%% of one\n"); // want BAKE_ALL prints exits "Use 100 of one"
		close_door();
		exit(1);
	}
#if 0
	EXCEPT("code that is never built");
#endif
	if (burnt) {
		dprintf(D_ALWAYS, "The bread is burnt\n"); // want BAKE_ALL prints "The bread is burnt"
	}
	if (done) {
		dprintf(D_ALWAYS, "All trays are done\n"); // want BAKE_ALL prints "All trays are done"
		DC_Exit(0);
	}
	if (strcmp(recipe, "plain white bread") == 0) {
		why = "no flour left in " + bin.name("x") + " today"; // want BAKE_ALL composes "no flour left in %s today"
		errors->pushf("OVEN", 7, "door %s is stuck", door); // want BAKE_ALL prints "door %s is stuck"
		dprintf(D_ALWAYS, hot ? "oven is hot\n" : "oven is cold\n"); // want BAKE_ALL prints "oven is hot"; want BAKE_ALL prints "oven is cold"
		return 0;
	}
	EXCEPT("No recipe named %s", recipe); // want BAKE_ALL prints exits "No recipe named %s"
}

static void usage() { printf("Usage: bake the trays\n"); }

/* Colouring by age, and trails. frame.h has the calls that make and free an Ages. */
#ifndef CORE_RENDER_AGES_H
#define CORE_RENDER_AGES_H

#include "render/inks.h"

/* Recolours a freshly painted frame with whichever of the two ramps the inks have. Ages advance
 * by one when the generation has risen since the last call, and start again when it has fallen.
 * False if memory ran out. */
bool ages_apply(Ages *ages, Frame *frame, mpz_srcptr generation, const Inks *inks);

#endif

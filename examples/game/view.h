/* Draws the country from above, round the player. */
#ifndef VIEW_H
#define VIEW_H

#include <SDL.h>

#include "country.h"

enum { VIEW_SIDE = 720 };

/* With `minds`, it also shows what each deer senses, and how it steers. */
bool view_draw(SDL_Renderer *renderer, country *c, bool minds);

#endif

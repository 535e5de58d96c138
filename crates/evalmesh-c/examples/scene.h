// What both programs draw: a sail with a colour map, its seams, and a rope round a quarter circle.

static const float sail[] = {
    -.75f, -.70f, 0,    -.30f, -.90f, .30f, .25f,  -.55f, .40f,  .80f, -.75f, 0,
    -.85f, -.25f, .10f, -.35f, -.30f, .90f, .20f,  -.20f, -.30f, .55f, -.30f, .10f,
    -.55f, .25f,  .10f, -.25f, .30f,  .80f, .10f,  .25f,  .60f,  .50f, .15f,  -.10f,
    -.65f, .80f,  0,    -.40f, .65f,  .20f, -.10f, .85f,  .20f,  .15f, .65f,  0,
};

static const float dyes[] = {1, .35f, .2f, 1, 1, .85f, .25f, 1, .85f, .3f, .7f, 1, .25f, .75f, 1, 1};

// x, y and z times the weight, then the weight.
static const float rope[] = {.90f, .15f, 0, 1, .6364f, .6364f, 0, .7071f, .15f, .90f, 0, 1};

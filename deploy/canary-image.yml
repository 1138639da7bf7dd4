# CANARY_IMAGE=NAME:TAG docker compose -f docker-compose.yml -f deploy/canary-image.yml --profile canary up
services:
  canary:
    image: ${CANARY_IMAGE:?name the image that the canary is to run}
    # With a build to fall back on, a misspelt image would quietly become this checkout.
    build: !reset null

from tests.support.club_fixtures import *  # noqa: F403

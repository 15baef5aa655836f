"""Erases the groups whose time has run out, at the start and every hour."""

import logging
import threading
import time

from django import db

from games.services.deleted_groups import erase_expired

logger = logging.getLogger(__name__)

EVERY = 60 * 60


def start() -> None:
    # Stopping does not wait for it: an erasure that is cut off goes on at the next start.
    threading.Thread(target=_keep_house, name="housekeeping", daemon=True).start()


def _keep_house() -> None:
    while True:
        try:
            erase_expired()
        except db.Error as error:
            logger.error("Deleted groups will be erased later: %s", error)
        finally:
            db.connections.close_all()
        time.sleep(EVERY)

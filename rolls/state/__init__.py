"""Where calls, challenges and rounds stand, worked out from the rolls that are not voided."""

"""What the admin port serves. None of it is reachable through the proxy's port."""

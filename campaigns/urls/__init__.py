from . import people, sheets

urlpatterns = [*sheets.urlpatterns, *people.urlpatterns]
